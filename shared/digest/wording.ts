// Every word that Offshoot itself adds to a digest or a summary.
import { count } from '../base/text.ts'
import type { Language, SectionName } from './digest.ts'

export const SECTIONS: SectionName[] = ['goal', 'rules', 'conclusion', 'decisions', 'done', 'open', 'errors', 'state']

const ENGLISH = {
  headings: {
    goal: '🎯 Goal',
    rules: '📏 Rules',
    conclusion: '📌 Latest conclusion',
    decisions: '🧭 Decisions',
    done: '✅ Done',
    open: '⏳ Open',
    errors: '⚠️ Errors',
    state: '📂 State',
  },
  labels: {
    goal: 'Now: ',
    request: 'Latest request: ',
    unfinished: 'Latest request (not finished): ',
    answered: 'Latest request (already answered): ',
    earlier: 'Earlier goal: ',
    beginning: 'Began with: ',
    plan: 'Approved plan: ',
    note: 'Note: ',
    merged: 'Merged: ',
    inProgress: 'in progress: ',
    todo: 'to do: ',
    oldTodo: 'never ticked off: ',
    git: 'Git: ',
    uncommitted: 'Uncommitted: ',
    commits: 'Commits: ',
    links: 'Links: ',
    changed: 'Changed: ',
    scratch: 'Scratch files: ',
    symbols: 'Changed symbols: ',
    bothSides: 'Changed on both sides: ',
    callers: 'Callers: ',
    read: 'Read: ',
    commands: 'Commands that work: ',
    terms: 'Key terms: ',
  },
  seeConclusion: 'see Latest conclusion',
  firstRequest: '(first request)',
  interrupted: '(interrupted)',
  answered: '(answered)',
  soFar: '(so far)',
  onTheWay: 'On the way:',
  committedTo: (branch: string) => `last commit made on ${branch}`,
  failed: 'failed',
  more: (amount: number) => `+${amount} more`,
  title: (parent: string, branch?: string) => (branch ? `${branch}, forked from ${parent}` : `digest of ${parent}`),
  closing(turns: number, rules: number, forkId?: string): string {
    const leftOut = [turns && count(turns, 'turn'), rules && count(rules, 'rule')].filter(Boolean).join(' and ')
    const summary = `This is a summary${leftOut && ` (${leftOut} left out)`}.`
    return `${summary} For the rest use the \`recall\` tool${forkId ? ` (branch "${forkId}")` : ''} or \`offshoot recall\`.`
  },
  mergeTitle: (branch: string, target: string) => `${branch} into ${target}`,
  mergeClosing: 'This reports on a side chat. Files are shared, not branched: merging it changed none.',
}

export type Wording = typeof ENGLISH
export type Label = keyof Wording['labels']

const CHINESE: Wording = {
  headings: {
    goal: '🎯 目标',
    rules: '📏 规则',
    conclusion: '📌 最新结论',
    decisions: '🧭 决定',
    done: '✅ 已完成',
    open: '⏳ 待办',
    errors: '⚠️ 错误',
    state: '📂 状态',
  },
  labels: {
    goal: '本次目标：',
    request: '最近的请求：',
    unfinished: '最近的请求（未完成）：',
    answered: '最近的请求（已答复）：',
    earlier: '之前的目标：',
    beginning: '起因：',
    plan: '已批准的计划：',
    note: '笔记：',
    merged: '已合并：',
    inProgress: '进行中：',
    todo: '未完成：',
    oldTodo: '一直未勾选：',
    git: 'Git：',
    uncommitted: '未提交：',
    commits: '提交：',
    links: '链接：',
    changed: '已修改：',
    scratch: '临时文件：',
    symbols: '改动的符号：',
    bothSides: '两边都修改了：',
    callers: '调用方：',
    read: '已读：',
    commands: '可用的命令：',
    terms: '关键词：',
  },
  seeConclusion: '见最新结论',
  firstRequest: '（最初的请求）',
  interrupted: '（被打断）',
  answered: '（已答复）',
  soFar: '（目前）',
  onTheWay: '过程中：',
  committedTo: branch => `最近一次提交在 ${branch}`,
  failed: '失败',
  more: amount => `+${amount} 个`,
  title: (parent, branch) => (branch ? `${branch}，分叉自 ${parent}` : `${parent} 的摘要`),
  closing(turns, rules, forkId) {
    const leftOut = [turns && `${turns} 轮对话`, rules && `${rules} 条规则`].filter(Boolean).join('、')
    const summary = `这是一份摘要${leftOut && `（省略了 ${leftOut}）`}。`
    return `${summary}其余内容可用 \`recall\` 工具${forkId ? `（branch "${forkId}"）` : ''}或 \`offshoot recall\` 查找。`
  },
  mergeTitle: (branch, target) => `${branch} 合并到 ${target}`,
  mergeClosing: '这是分支对话的汇报。文件是共享的，不随对话分支：合并没有改动任何文件。',
}

export const WORDING: Record<Language, Wording> = { en: ENGLISH, zh: CHINESE }

const SAMPLE_CHARS = 300

/** Chinese when a fair part of the texts is: such chats also hold English commands, logs and names. */
export function languageOf(texts: string[]): Language {
  const samples = texts.map(text => text.slice(0, SAMPLE_CHARS))
  const chinese = samples.filter(text => isMostlyHan(text) && !/[\u3040-\u30ff]/.test(text))
  return chinese.length > 0 && chinese.length * 3 >= samples.length ? 'zh' : 'en'
}

function isMostlyHan(text: string): boolean {
  const han = text.match(/[\u4e00-\u9fff]/g)?.length ?? 0
  return han > 0 && han >= (text.match(/[a-z]+/gi)?.length ?? 0)
}
