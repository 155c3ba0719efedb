; Between a definition and its name may stand `*` or `&`.
(function_definition type: (_)? @type declarator: [
  (function_declarator declarator: (_) @name)
  (_ (function_declarator declarator: (_) @name))
  (pointer_declarator (pointer_declarator (function_declarator declarator: (_) @name)))]
  body: (_) @body) @definition.function
(declaration declarator: [
  (function_declarator declarator: [(identifier) (destructor_name) (operator_name)] @name)
  (_ (function_declarator declarator: (identifier) @name))]) @definition.prototype
(field_declaration type: (_) @type declarator: [
  (function_declarator declarator: [(field_identifier) (operator_name)] @name)
  (_ (function_declarator declarator: [(field_identifier) (operator_name)] @name))]) @definition.prototype
(preproc_function_def name: (_) @name value: (_)? @body) @definition.function
(class_specifier name: (_) @name body: (_) @body) @definition.class
(struct_specifier name: (_) @name body: (_) @body) @definition.struct
(enum_specifier name: (_) @name body: (_) @body) @definition.enum
(namespace_definition name: (_) @name body: (_) @body) @definition.module
(type_definition declarator: (type_identifier) @name) @definition.type
(alias_declaration name: (_) @name type: (_) @type) @definition.type
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @extends)

(field_declaration type: (_) @type declarator: [(field_identifier) @variable (pointer_declarator (field_identifier) @variable)])
(parameter_declaration type: (_) @type declarator: [(identifier) @local (_ (identifier) @local)])
(declaration type: (_) @type declarator: [(identifier) @local (_ . (identifier) @local .)
  (init_declarator declarator: [(identifier) @local (_ (identifier) @local)] value: (_) @value)])
(for_range_loop type: (_) @type declarator: [(identifier) @local (_ (identifier) @local)] right: (_) @items)

(call_expression function: [
  (identifier) @call
  (template_function name: (_) @call)
  (field_expression argument: (_) @receiver field: (field_identifier) @call)
  (qualified_identifier scope: (_) @receiver name: [(identifier) @call (template_function name: (_) @call)])
  (qualified_identifier name: (qualified_identifier scope: (_) @receiver name: (identifier) @call))])
(new_expression type: (type_identifier) @call)
