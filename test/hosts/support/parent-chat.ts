// A conversation to fork, with one detail that a digest leaves out.
export const DETAIL = 'quokka: true'

export async function holdParentChat(chat) {
  const listing = ['```yaml', 'retries: 3', DETAIL, 'region: west', '```'].join('\n')
  await chat.ask('Look over the billing handlers', `${listing}\n\nThe handlers are sound.`)
  await chat.ask('Move billing to the new router', 'The invoice handlers moved to the router.')
}

/** In Claude Code, holds a turn about Redis and takes it back. */
export async function rewindOneTurn(chat) {
  await chat.ask('Use Redis for the queue', 'The queue is on Redis now.')
  await chat.enter('/rewind')
  await chat.shows(/Rewind.*Use Redis for the queue/s)
  await chat.pressWhile(/❯ \(current\)/, 'Up')
  chat.press('Enter')
  await chat.shows('Restore conversation')
  await chat.choose(1)
  await chat.hides(/The queue is on Redis now/)
  chat.press('C-e', 'C-u')
  await chat.hides(/Use Redis/)
}
