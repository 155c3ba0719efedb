(class_definition name: (identifier) @name body: (_) @body) @definition.class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @extends))
(decorated_definition
  (decorator [(identifier) (attribute)] @_decorator)
  definition: (function_definition name: (identifier) @name return_type: (_)? @type body: (_) @body) @definition.getter
  (#match? @_decorator "property$"))
(function_definition name: (identifier) @name return_type: (_)? @type body: (_) @body) @definition.function

(import_statement name: (dotted_name) @import.source)
(import_statement name: (aliased_import name: (_) @import.source alias: (_) @import.alias))
(import_from_statement module_name: (_) @import.source name: (dotted_name) @import.name)
(import_from_statement module_name: (_) @import.source name: (aliased_import name: (_) @import.name alias: (_) @import.alias))
(import_from_statement module_name: (_) @import.source (wildcard_import) @import.all)

(parameters (identifier) @local)
(default_parameter name: (identifier) @local)
(typed_parameter (identifier) @local type: (_) @type)
(typed_default_parameter name: (identifier) @local type: (_) @type)
(assignment left: (identifier) @variable type: (_) @type)
(assignment left: (identifier) @variable !type right: (_) @value)
(assignment left: (attribute object: (identifier) @receiver attribute: (identifier) @field) type: (_)? @type right: (_) @value)
(pattern_list (identifier) @local)
(as_pattern . (_) @value alias: (as_pattern_target (identifier) @local))
(for_statement left: (identifier) @local right: (_) @items)
(return_statement [(call) (identifier) (attribute)] @return)

(call function: (identifier) @call)
(call function: (attribute object: (_) @receiver attribute: (identifier) @call))
(decorator (identifier) @call)
(decorator (attribute object: (_) @receiver attribute: (identifier) @call))
(argument_list [(identifier) (attribute)] @passed)
(keyword_argument value: [(identifier) (attribute)] @passed)
