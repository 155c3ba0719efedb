import { setup as needBackends } from '../backends/setup.ts'
import { needChromium } from '../support/provision.ts'

export function setup() {
  needChromium()
  needBackends()
}
