import { join } from 'node:path'
import { fork } from '../../../../shared/branches/fork/fork.ts'
import { plainProject } from '../../../../shared/branches/projects.ts'
import { openScope } from '../../../../shared/branches/scope.ts'
import { Store } from '../../../../shared/branches/store/store.ts'
import { numberedTurn } from './shop-chat.ts'

/** Forks `branch-1` to `branch-<count>` from main, as another process would. */
export async function addBranches(box, count) {
  const store = new Store({ path: join(box.env.OFFSHOOT_HOME, 'offshoot.db') })
  const scope = openScope(store, plainProject(box.project))
  for (let number = 1; number <= count; number++) {
    const [goal, { text }] = numberedTurn(number * 5 + 1)
    await fork(scope, { goal, name: `branch-${number}`, summary: text })
  }
  store.close()
}
