// The library words its errors in English, for models and people alike. A page knows what it asked, and can do better.
import { messageOf } from '../../base/error.ts'
import { formatBytes, MAX_TEXT_BYTES } from '../../base/limits.ts'
import { Refusal } from '../ask.ts'
import { inLanguages, type Language } from './language.ts'

const TOO_LONG = `内容超过了 ${formatBytes(MAX_TEXT_BYTES)} 的上限，请缩短。`

/** By operation and code, where the two leave only one cause. */
const CAUSES: Record<string, string> = {
  'fork empty': '这个会话还没有消息，没有可交接的内容。',
  'fork too-large': TOO_LONG,
  'note bad-input': '笔记不能为空。',
  'note too-large': TOO_LONG,
  'addNote too-large': TOO_LONG,
  'proposeMerge conflict': 'main 没有父分支，无处可合并。请先分叉。',
  'proposeMerge empty': '这个分支还没有可合并的内容。',
  'proposeMerge too-large': TOO_LONG,
  'acceptMerge bad-input': '总结不能为空。',
  'acceptMerge conflict': '这次合并已经送达，不能再修改。',
  'acceptMerge too-large': TOO_LONG,
  'withdrawMerge conflict': '这次合并已经送达，不能再撤回。',
  'rename bad-input': '分支名称不能为空。',
  'rename conflict': '已有同名的分支，请换一个名称。',
}

/** The library's own words follow these, since they name the file or the value. */
const KINDS: Record<Refusal['code'], string> = {
  'bad-input': '输入有误',
  'not-found': '找不到所需的内容',
  ambiguous: '有多个匹配项',
  conflict: '当前状态不允许这样做',
  empty: '没有可处理的内容',
  'too-large': '超出了上限',
  unreadable: '无法读取文件',
  store: '数据库无法使用',
  external: '外部程序出错',
  internal: '内部错误',
}

function inChinese(failure: unknown): string {
  if (!(failure instanceof Refusal)) return messageOf(failure)
  const { operation, code, message } = failure
  return CAUSES[`${operation} ${code}`] ?? `${KINDS[code]}。${message}`
}

export const EXPLAIN: Record<Language, (failure: unknown) => string> = { en: messageOf, zh: inChinese }

export const useExplain = inLanguages(EXPLAIN)
