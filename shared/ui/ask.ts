import type { Operations, PayloadOf, ValueOf, ViewReply } from '../tools/views/operation.ts'

/** Carries an operation to the other end, and its reply back. */
type Call = (name: string, payload: unknown) => Promise<ViewReply>

/** Runs one operation of a table. A failure is thrown. */
export type Ask<Table extends Operations> = <Name extends keyof Table & string>(
  name: Name,
  payload: PayloadOf<Table[Name]>,
) => Promise<ValueOf<Table[Name]>>

type Fault = Extract<ViewReply, { ok: false }>['error']

/** An operation's failure, as the other end gave it. */
export class Refusal extends Error {
  readonly operation: string
  readonly code: Fault['code']

  constructor(operation: string, { code, message }: Fault) {
    super(message)
    this.operation = operation
    this.code = code
  }
}

export function asking<Table extends Operations>(call: Call): Ask<Table> {
  return async (name, payload) => {
    const reply = await call(name, payload)
    if (!reply.ok) throw new Refusal(name, reply.error)
    // The other end is the table that the type was taken from.
    return reply.value as ValueOf<Table[typeof name]>
  }
}
