import { spawnSync } from 'node:child_process'
import { delimiter, join } from 'node:path'
import { ROOT, scratchEnvironment } from '../../support/sandbox.ts'
import { HOSTS_DIR, needProgram, newNodePrefix } from './provision.ts'

/**
 * Runs a Node script in a network namespace that has only loopback, with a cleared environment.
 * There `offshoot` is the installed tarball and `node` is new enough for the hosts. Returns the exit code.
 */
export function runIsolated(nodeArguments, { tarball, prefix }) {
  needProgram('ip', ['iproute2'])
  const env = {
    ...scratchEnvironment(),
    PATH: [join(prefix, 'bin'), join(newNodePrefix(), 'bin'), '/usr/bin', '/bin', '/usr/sbin', '/sbin'].join(delimiter),
    HOST_TESTS_DIR: HOSTS_DIR,
    HOST_TESTS_SCREENSHOTS: process.env.HOST_TESTS_SCREENSHOTS,
    HOST_TESTS_TARBALL: tarball,
    HOST_TESTS_PREFIX: prefix,
  }
  const namespaces = process.getuid() === 0 ? '-n' : '-rn'
  const withLoopback = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh']
  const command = [namespaces, ...withLoopback, process.execPath, ...nodeArguments]
  return spawnSync('unshare', command, { cwd: ROOT, env, stdio: 'inherit' }).status ?? 1
}
