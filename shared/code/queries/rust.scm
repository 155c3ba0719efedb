(function_item name: (_) @name return_type: (_)? @type body: (_) @body) @definition.function
(function_signature_item name: (_) @name return_type: (_)? @type) @definition.function
(macro_definition name: (_) @name) @definition.macro
(struct_item name: (_) @name) @definition.struct
(union_item name: (_) @name) @definition.struct
(enum_item name: (_) @name) @definition.enum
(trait_item name: (_) @name) @definition.interface
(type_item name: (_) @name type: (_) @type) @definition.type
(mod_item name: (_) @name body: (_) @body) @definition.module
(impl_item
  type: [
    (type_identifier) @name
    (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)])
    (scoped_type_identifier name: (_) @name)
    (reference_type type: [(type_identifier) @name (primitive_type) @name (generic_type type: (_) @name)])
    (dynamic_type trait: (_) @name)
    [(primitive_type) (array_type) (tuple_type) (unit_type)] @name] @type
  body: (_) @body) @definition.extension
(impl_item trait: (_) @implements)
(trait_item bounds: (trait_bounds [(type_identifier) (generic_type) (scoped_type_identifier)] @extends))

(use_declaration argument: (_) @import.tree)
(extern_crate_declaration name: (_) @import.source alias: (_) @import.alias)
(mod_item name: (_) @import.module !body)
(type_parameter name: (_) @generic bounds: (trait_bounds . (_) @type)?)
(where_predicate left: (type_identifier) @generic bounds: (trait_bounds . (_) @type))

(const_item name: (_) @variable type: (_) @type)
(static_item name: (_) @variable type: (_) @type)
(field_declaration name: (_) @variable type: (_) @type)
(enum_item name: (_) @type body: (_ (enum_variant name: (_) @variable)))
[(block) (closure_expression) (for_expression) (if_expression) (match_arm) (while_expression)] @block
(parameter pattern: (identifier) @local type: (_) @type)
(let_declaration pattern: (identifier) @local type: (_)? @type value: (_)? @value)
(for_expression pattern: (identifier) @local value: (_) @items)
; An option or a result stands for what it holds.
(let_condition
  pattern: (tuple_struct_pattern type: (_) @_wrapper . [(identifier) @local (_ (identifier) @local)])
  value: (_) @value (#any-of? @_wrapper "Some" "Ok"))
(let_declaration
  pattern: (tuple_struct_pattern type: (_) @_wrapper . (identifier) @local)
  value: (_) @value (#any-of? @_wrapper "Some" "Ok"))
(match_expression value: (_) @value body: (_ (match_arm pattern: (_
  (tuple_struct_pattern type: (_) @_wrapper . (identifier) @local)))) (#any-of? @_wrapper "Some" "Ok"))
(tuple_struct_pattern "(" (identifier) @local)
(tuple_pattern (identifier) @local)
(ref_pattern (identifier) @local)
(mut_pattern (identifier) @local)
(closure_parameters (identifier) @local)
(shorthand_field_identifier) @local

(call_expression function: [
  (identifier) @call
  (field_expression value: (_) @receiver field: (_) @call)
  (scoped_identifier path: (_) @receiver name: (_) @call)])
(generic_function function: [
  (identifier) @call
  (field_expression value: (_) @receiver field: (_) @call)
  (scoped_identifier path: (_) @receiver name: (_) @call)])
(struct_expression name: [(type_identifier) @call (scoped_type_identifier path: (_) @receiver name: (_) @call)])
(macro_invocation macro: [(identifier) @macro (scoped_identifier name: (_) @macro)])
(arguments [(identifier) (scoped_identifier)] @passed)
; A macro's arguments are bare tokens.
(token_tree "mod" . (identifier) @import.module . ";")
(token_tree (identifier) @macro . "!" . (token_tree))
(token_tree "fn" . (identifier) @ignore)
(token_tree (identifier) @method . (token_tree . "("))
