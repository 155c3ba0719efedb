(package_clause (package_identifier) @package)
(import_spec !name path: (_ (_) @import.source))
(import_spec name: (package_identifier) @import.alias path: (_ (_) @import.source))
(import_spec name: (dot) @import.all path: (_ (_) @import.source))

(function_declaration name: (_) @name result: (_)? @type body: (_)? @body) @definition.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name result: (_)? @type body: (_)? @body) @definition.function
(method_elem name: (_) @name result: (_)? @type) @definition.function
(type_spec name: (_) @name type: (struct_type)) @definition.struct
(type_spec name: (_) @name type: (interface_type)) @definition.interface
(type_spec name: (_) @name type: (_) @type) @definition.class
(type_alias name: (_) @name type: (_) @type) @definition.type
(field_declaration name: (_) @name type: (struct_type)) @definition.struct
(field_declaration !name type: (_) @extends)
(interface_type (type_elem . [(type_identifier) (qualified_type)] @extends .))

(field_declaration name: (_) @variable type: (_) @type)
(var_spec name: (identifier) @variable type: (_) @type)
(var_spec name: (identifier) @variable !type value: (expression_list . (_) @value))
(const_spec name: (identifier) @variable type: (_)? @type)
(type_parameter_declaration name: (_) @generic type: (_) @type)
[(block) (for_statement) (func_literal) (if_statement) (expression_case) (type_case) (type_switch_statement)] @block
(type_switch_statement alias: (expression_list (identifier) @local))
(parameter_declaration name: (identifier) @local type: (_) @type)
(short_var_declaration left: (expression_list . (identifier) @local) right: (expression_list . (_) @value))
(short_var_declaration left: (expression_list (identifier) @local))
(range_clause left: (expression_list (_) . (identifier) @local) right: (_) @items)

(call_expression function: [(identifier) @call (index_expression operand: (identifier) @call)])
(call_expression function: [
  (selector_expression operand: (_) @receiver field: (_) @call)
  (index_expression operand: (selector_expression operand: (_) @receiver field: (_) @call))])
; `F[T](x)` reads as a conversion.
(type_conversion_expression type: (generic_type type: (type_identifier) @call))
(type_conversion_expression type: (generic_type type: (qualified_type package: (_) @receiver name: (_) @call)))
(composite_literal type: [(type_identifier) @call (qualified_type package: (_) @receiver name: (_) @call)])
(argument_list [(identifier) (selector_expression)] @passed)
(keyed_element value: (_ [(identifier) (selector_expression)] @passed))
