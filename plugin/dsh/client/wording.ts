import type { Host } from '../../../shared/transcript/turn.ts'
import { HOST_NAMES } from '../../../shared/ui/wording/formats.ts'
import { languageOf } from '../../../shared/ui/wording/language.ts'

const ENGLISH = {
  fork: 'Fork with a digest',
  forkWhenFull: (percent: number) => `Context is ${percent}% full. Fork with a digest`,
  forkFromHere: 'Fork from here with a digest, not a full copy',
  forkOptions: 'Fork options',
  goal: 'Goal for the branch',
  goalExample: 'Optional: what the new session is for',
  digestSize: 'Digest size',
  sizes: { short: 'Short', standard: 'Standard', long: 'Long' },
  upTo: (characters: string) => `Up to ${characters} characters`,
  startFork: 'Fork',
  startContinuation: 'Continue in a fresh session',
  branches: 'Branches',
  from: 'from',
  openParent: (name: string) => `Open the parent, ${name}`,
  parentElsewhere: (host?: Host) =>
    host && host !== 'dsh' ? `The parent session is in ${HOST_NAMES[host]}` : 'The parent session is not here',
  mergeBack: 'Merge back',
  nothingNew: 'Nothing new since the last merge.',
  forkedFrom: 'Forked from',
  continuedFrom: 'Continues',
  draftSize: (tokens: string, parentTokens: string) => `about ${tokens} tokens, against ${parentTokens} there`,
  recallReaches: 'recall can read the rest',
  restoreDraft: 'Restore draft',
  discard: 'Discard',
  open: 'Open',
  unsentFork: (branch: string) => `The fork “${branch}” has not been sent`,
  unsentContinuation: 'A continuation of this session has not been sent',
  mergeWaits: (branch: string) => `A summary from “${branch}” is waiting`,
  mergeInDraft: (branch: string) => `Send to merge “${branch}”. What you send is what is recorded`,
  addToDraft: 'Add to draft',
  withdraw: 'Withdraw',
  noteSaved: (project: string, branch: string) => `Saved a note on “${branch}” in ${project}.`,
  digestTitle: 'The new session could not be opened',
  digestAdvice: 'The fork is saved. Paste this digest into a new session to start it.',
  mergeTitle: (target: string) => `Merge into “${target}”`,
  mergeAdvice: (host?: Host) =>
    host && host !== 'dsh'
      ? `The parent session is in ${HOST_NAMES[host]}. Once recorded, the summary waits for it there.`
      : 'The parent session cannot be opened. Once recorded, the summary stays on its branch, where recall finds it.',
  recordMerge: 'Record merge',
  mergeRecorded: (target: string) => `Merged into “${target}”.`,
  close: 'Close',
  failed: (cause: string) => `Offshoot: ${cause}`,
  commands: {
    offshoot: { description: 'Fork into a new session with a digest', hint: '[goal]' },
    merge: { description: 'Take this branch’s summary back to its parent', hint: '[your own summary]' },
    note: { description: 'Save a decision or finding on this branch', hint: '<text>' },
  },
}

export type Wording = typeof ENGLISH

const CHINESE: Wording = {
  fork: '带摘要分叉',
  forkWhenFull: percent => `上下文已用 ${percent}%，可带摘要分叉`,
  forkFromHere: '从这里带摘要分叉（非完整复制）',
  forkOptions: '分叉选项',
  goal: '分支目标',
  goalExample: '可选：新会话要做什么',
  digestSize: '摘要长度',
  sizes: { short: '简短', standard: '标准', long: '详细' },
  upTo: characters => `最多 ${characters} 个字符`,
  startFork: '分叉',
  startContinuation: '在新会话中继续',
  branches: '分支',
  from: '来自',
  openParent: name => `打开父会话：${name}`,
  parentElsewhere: host => (host && host !== 'dsh' ? `父会话在 ${HOST_NAMES[host]} 中` : '父会话不在这里'),
  mergeBack: '合并回去',
  nothingNew: '上次合并之后没有新内容。',
  forkedFrom: '分叉自',
  continuedFrom: '接续',
  draftSize: (tokens, parentTokens) => `约 ${tokens} tokens，原会话 ${parentTokens}`,
  recallReaches: '其余内容可用 recall 查阅',
  restoreDraft: '恢复草稿',
  discard: '丢弃',
  open: '打开',
  unsentFork: branch => `分叉“${branch}”尚未发送`,
  unsentContinuation: '本会话的接续草稿尚未发送',
  mergeWaits: branch => `来自“${branch}”的总结正在等待`,
  mergeInDraft: branch => `发送即合并“${branch}”，以实际发送的内容为准`,
  addToDraft: '加入草稿',
  withdraw: '撤回',
  noteSaved: (project, branch) => `笔记已保存到 ${project} 的“${branch}”。`,
  digestTitle: '无法打开新会话',
  digestAdvice: '分叉已保存。把这份摘要粘贴到新会话即可开始。',
  mergeTitle: target => `合并到“${target}”`,
  mergeAdvice: host =>
    host && host !== 'dsh'
      ? `父会话在 ${HOST_NAMES[host]} 中。记录之后，总结会在那里等待。`
      : '父会话无法打开。记录之后，总结会留在它的分支上，可用 recall 查阅。',
  recordMerge: '记录合并',
  mergeRecorded: target => `已合并到“${target}”。`,
  close: '关闭',
  failed: cause => `Offshoot 未能完成：${cause}`,
  commands: {
    offshoot: { description: '带摘要分叉到新会话', hint: '[目标]' },
    merge: { description: '把本分支的总结带回父会话', hint: '[自己写的总结]' },
    note: { description: '在本分支记下决定或发现', hint: '<内容>' },
  },
}

export function wordingOf(locale: { active: string }): Wording {
  return languageOf(locale.active) === 'zh' ? CHINESE : ENGLISH
}
