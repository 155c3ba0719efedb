// The half that runs in DSH's process. It only registers things: the library loads on first use.
import { messageOf } from '../../../shared/base/error.ts'
import { needsAttention } from '../../../shared/branches/merge/doorbell.ts'
import type { ViewReply } from '../../../shared/tools/views/operation.ts'
import { object, textOf } from '../../../shared/transcript/json.ts'
import { serve } from '../versions.ts'
import type { HostContext, LiveSession, SessionEvent } from './dsh.ts'
import { hideUnfitTools, nativeTools } from './native-tools.ts'
import type { LoadService, Service } from './service.ts'

export const name = 'offshoot'

/** Nothing is required, because a plugin that throws or waits for a service stops DSH from starting. */
export function apply(root: HostContext): void {
  using(root, ['sessions', 'sessionQuery'], ctx => {
    let loading: Promise<Service> | undefined
    const service: LoadService = () => {
      loading ??= import('./service.ts').then(({ Service }) => new Service(ctx))
      return loading
    }
    ctx.effect(() => () => loading?.then(loaded => loaded.close()).catch(warnIn(ctx)))
    ctx.on('session/event', (session, event) => {
      if (event.type === 'user/message') noticePrompt(session, event, service).catch(warnIn(ctx))
    })
    using(ctx, ['connection'], connected => {
      serve(connected, call =>
        service()
          .then(loaded => loaded.answer(call))
          .catch(failure),
      )
    })
    using(ctx, ['tools'], ready => {
      for (const tool of nativeTools(service)) ready.tools.register(tool)
      // A listener that throws would keep the session from starting.
      ready.on('agent/created', ({ agent }) => contained(ctx, () => hideUnfitTools(agent)))
    })
  })
}

function using(ctx: HostContext, services: string[], use: Parameters<HostContext['inject']>[1]): void {
  ctx.inject(services, ready => contained(ctx, () => use(ready)))
}

function contained(ctx: HostContext, work: () => void): void {
  try {
    work()
  } catch (error) {
    warnIn(ctx)(error)
  }
}

function failure(error: unknown): ViewReply {
  return { ok: false, error: { code: 'internal', message: messageOf(error) } }
}

function warnIn(ctx: HostContext): (error: unknown) => void {
  return error => ctx.logger.warn(`Offshoot: ${messageOf(error)}`)
}

async function noticePrompt(session: LiveSession, event: SessionEvent, service: LoadService): Promise<void> {
  const { source, content } = object(event.data)
  if (object(source).kind !== 'user' || session.header.origin === 'subagent') return
  const prompt = textOf(content)
  if (!needsAttention({ host: 'dsh', id: session.header.id }, prompt)) return
  await (await service()).receivePrompt(session, prompt)
}
