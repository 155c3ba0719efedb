(class_declaration name: (_) @name) @definition.class
(record_declaration name: (_) @name) @definition.class
(struct_declaration name: (_) @name) @definition.struct
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(delegate_declaration name: (_) @name) @definition.type
(method_declaration returns: (_) @type name: (_) @name) @definition.function
(constructor_declaration name: (_) @name) @definition.function
(local_function_statement name: (_) @name) @definition.function
(property_declaration type: (_) @type name: (_) @name) @definition.property
(base_list [(identifier) (generic_name) (qualified_name)] @extends)

(variable_declaration type: (implicit_type) (variable_declarator name: (_) @local (_) @value))
(variable_declaration type: (_) @type (variable_declarator name: (_) @variable))
(foreach_statement type: (_) @type left: (identifier) @local right: (_) @items)
(declaration_pattern type: (_) @type name: (_) @local)
(parameter type: (_) @type name: (_) @variable)

(invocation_expression function: [
  (identifier) @call
  (generic_name (identifier) @call)
  (member_access_expression expression: _ @receiver name: [(identifier) @call (generic_name (identifier) @call)])
  (conditional_access_expression condition: (_) @receiver (member_binding_expression name: (identifier) @call))])
(object_creation_expression type: [(identifier) @call (generic_name (identifier) @call)])
