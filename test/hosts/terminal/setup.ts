import { needProgram } from '../support/provision.ts'

export function setup() {
  needProgram('tmux')
}
