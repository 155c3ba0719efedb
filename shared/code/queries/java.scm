(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration [(identifier) (scoped_identifier)] @import.source (asterisk) @import.all)
(import_declaration (scoped_identifier scope: (_) @import.source name: (_) @import.name) . ";")

(class_declaration name: (_) @name body: (_) @body) @definition.class
(record_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(annotation_type_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(method_declaration type: (_) @type name: (_) @name body: (_)? @body) @definition.function
(annotation_type_element_declaration type: (_) @type name: (_) @name) @definition.function
(constructor_declaration name: (_) @name body: (_) @body) @definition.function
(superclass (_) @extends)
(extends_interfaces (type_list (_) @extends))
(super_interfaces (type_list (_) @implements))

(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @variable))
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @variable))
(enum_declaration name: (_) @type body: (_ (enum_constant name: (_) @variable)))
(type_parameter (type_identifier) @generic (type_bound . (_) @type)?)
[(block) (catch_clause) (enhanced_for_statement) (lambda_expression)] @block
(formal_parameter type: (_) @type name: (_) @variable)
(local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @local value: (_)? @value))
(enhanced_for_statement type: (_) @type name: (_) @local value: (_) @items)
(resource type: (_) @type name: (_) @local value: (_) @value)
(catch_formal_parameter (catch_type) @type name: (_) @local)
(instanceof_expression right: (_) @type name: (_) @local)
(lambda_expression parameters: [(identifier) @local (inferred_parameters (identifier) @local)])

(method_invocation !object name: (_) @call)
(method_invocation object: (_) @receiver name: (_) @call)
(method_reference . (_) @receiver (identifier) @call .)
(object_creation_expression type: [(type_identifier) @call (generic_type (type_identifier) @call)])
(object_creation_expression type: (scoped_type_identifier (_) @receiver . (type_identifier) @call .))
