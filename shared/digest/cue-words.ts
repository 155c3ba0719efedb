// The few phrases that structure and statistics cannot replace, in lower case and separated by `|`.
// `^` ties a phrase to the start of a sentence, `>` to the start of a clause, and `$` to the end of one.
// `*` is any word, `*ing` any such ending.

export type Cue =
  /** Means nothing lasting, though a cue below is part of it. */
  | 'plain'
  /** Makes a typed sentence an instruction, which stands unless it shows to be for one request. */
  | 'rule'
  /** Makes it an instruction, and says that it is for good. */
  | 'lasting'
  /** Ties an instruction or a permission to the request at hand. */
  | 'once'
  /** Asks for words in place of work. */
  | 'talk'
  /** Puts something off. */
  | 'hold'
  /** Stands for something that was named before. */
  | 'pointer'
  /** Tells a statement from a request. */
  | 'fact'
  /** Opens a request in the form of a question. */
  | 'polite'
  /** Shows a question that has no question mark. */
  | 'question'
  /** Speaks of rules: after it and a colon, each item of a list is one. */
  | 'ruleList'
  /** States a wish or a limit that may hold for one request only. */
  | 'wish'
  /** Together these two make a rule: "All new code has to have tests". */
  | 'universal'
  | 'duty'
  | 'withdrawal'
  /** Together these two withdraw a rule: "Drop the rule about tabs". */
  | 'ending'
  | 'ruleName'
  | 'replacement'
  /** Allows something, which lifts a rule only if it is the very thing forbidden, or comes with a `change`. */
  | 'permission'
  | 'change'
  /** Makes a permission an exception to a rule, not its end. */
  | 'exception'
  | 'place'
  /** Opens a reply that only takes an instruction on board. */
  | 'acknowledgement'
  /** All of a reply that may do the same, or may just be idle. */
  | 'assent'
  /** Makes a rule of a sentence that got such a reply. */
  | 'limit'
  /** Names what follows a colon as someone else's text. */
  | 'paste'
  /** Asks for work on a text that follows, with or without a colon. */
  | 'reading'
  /** Heads a part of a brief that the person wrote. */
  | 'brief'
  /** Tells the agent to carry on after an interruption. */
  | 'resumption'
  | 'thanks'
  /** Opens a reply to thanks or to a goodbye. */
  | 'welcome'
  | 'choice'
  | 'reason'
  /** Marks work as not done yet. */
  | 'open'
  /** Reports on a check or a build, which is seldom what was asked. */
  | 'check'
  /** Says that a failure is not this session's doing. */
  | 'excuse'
  /** Reports that something did not work. */
  | 'failure'
  /** The agent says what it is about to do, or offers to. */
  | 'narration'
  | 'offer'
  /** A turn that ends on it stopped short. */
  | 'intent'
  /** Opens a sentence by praising or agreeing. */
  | 'courtesy'
  /** Opens an answer that the sentences after it only explain. */
  | 'verdict'
  /** Opens a sentence that leans on the one before. */
  | 'reference'
  /** A heading or lead-in that adds nothing to what stands under it. */
  | 'preamble'
  /** In a lead-in, counts or points at what follows, so that it cannot stand alone. */
  | 'promise'

export interface CueWords {
  cues: Partial<Record<Cue, string>>
  /** Courtesy, assent and small words. A prompt of nothing but these and chores is no goal. */
  filler: string
  chores: string
  /** Says what kind of instruction a sentence is, and nothing of its subject. */
  grammar: string
  /** Ways to say "change". To forbid one of them is to forbid them all. */
  edits: string
  /** Words for the agent's work as a whole. */
  work: string
  /** The agent's routine steps, which are often put off for a moment. */
  steps: string
}

export type WordList = Exclude<keyof CueWords, 'cues'>

export const ENGLISH: CueWords = {
  cues: {
    plain: `don't think|don't know|don't see|don't understand|don't get it|don't get why|don't get the|don't have
      |don't care|don't mind|don't worry|don't bother|don't forget|don't like|don't really|do not think|do not know
      |do not see|do not understand|do not have|let's not worry|let's not do|must have *ed|must have been|it must be the
      |that must be|there must be a bug|there must be something|i must|always the|always fails|always returns
      |and always *s|never works|never got|never seen|and never goes|and never got|and never *ed|but never *ed
      |we never got|whenever i|you can not|you can only|if you can|you can see|we can see|leave it alone
      |there should always|no change$|no changes$|no change in|no errors|no errors in|no more errors|no idea|no problem
      |no luck|no wait|no worries|no output|no difference|no it's in|i prefer the|i prefer option|should be fine
      |should work|should pass|should be good`,
    rule: `>don't|>do not|>avoid|>refrain|and don't|and do not|don't touch|don't skip|sure you don't|>let's not
      |you may not|you are not to|you're not supposed|told you not|rather you didn't|we can't use|>you can't use|we don't use
      |^we don't|^we do not|^we use|^we only|>only use|>use only|>only touch|>only change|>only edit|>only modify
      |>use * not|>use * , not|off limits|>hands off|stay away|is read only|as read only|must|mustn't|should only|you shouldn't
      |you should not|>we should not|>we shouldn't|are not allowed|you're not allowed|is forbidden|are forbidden
      |has to stay|have to stay|can't change|hard requirement|i prefer|i value|i * value|>prefer|i don't want
      |i do not want|^important :|>remember to|>remember that|>remember :|keep in mind|>stop *ing|^stick to|^stick with|>donot|essential that|^stay on|^no *$|^no * *s$
      |^no * in|^no *s to|^no * *s in|^no * * *s in|>no more|>no new|>reply in|>answer in|>respond in|be in english|>keep the old
      |>keep the existing|>keep * as it is|>keep the * as it is|>keep the * * as it is|>keep * under|stay unchanged
      |stays unchanged|remain unchanged|leave * alone|leave the * alone|leave the * * alone|leave * untouched
      |leave the * untouched|as you go|one exception|^except for`,
    lasting: `>never|>always|and never|and always|we never|we always|sure to always|sure to never|always use|never use|never run
      |never push|never commit|never touch|sure you never|sure you always|should never|should always|i never want|i always want
      |don't ever|do not ever|>only ever|, ever$|from now on|from here on|going forward|in future|at all times
      |for the rest of|under no circumstances|under any circumstances|you to always|you to never|can you always|can you never|whatever you do|rule :|rules :|constraints :|^whenever|^whenever i say
      |^whenever i ask|^every time you|^each time you|>ask me before|>ask before|check with me|ask me first|tell me first
      |before every|before each|after every|after each|before committing|before pushing|before you commit
      |sure every|sure each|>keep each|>keep every|^in this repo we|^in this project we|^for this project`,
    once: 'this time|this once|for this one|for this$',
    talk: 'just explain|just tell|just list|just look|only explain',
    hold: 'yet|for now|right now|for the moment|today|^wait',
    pointer: 'it|them|this$|that$|this in|this one|that one',
    fact: 'is|are|^the|^our|^we|^my|^this|^that',
    polite: '^can you|^could you|^would you',
    question: "^don't you|^why|^how do|^how come|^is it|^is there|^are we|^should we|^do we|^does",
    universal: '^all|^every|^any|^everything|^anything|^new|^nothing|^nobody|everywhere',
    duty: 'has to|have to|needs|needs to|need to|should|shall|is to be|are to be|may be|stay|stays|>use',
    ruleList: `rule|rules|constraint|constraints|remember|conventions|guidelines|keep in mind|rule :|rules :
      |constraints :|remember :`,
    replacement: 'instead of|rather than|, not',
    wish: `should|shouldn't|make sure|ensure|i want|i'd like|only|without|instead|keep|stays|feel free|important
      |no need|let's|i'd|it would be|needs to|has to`,
    withdrawal: `never mind|nevermind|nvm|scratch that|>forget|>disregard|ignore what|ignore my|ignore that|drop that
      |no longer applies|no longer off limits|changed my mind|take that back|take back|i withdraw|is lifted`,
    ruleName: 'rule|ban|restriction|requirement|instruction',
    ending: "scratch|drop|lift|lifting|cancel|ignore|is gone|is over|no longer|doesn't apply|does not apply",
    permission: `you can|you may|we can|fine to|ok to|okay to|free to|is fine|are fine|is ok|are ok|is okay|are okay|allowed|actually use|actually , use
      |go ahead and|don't need to|don't have to|no need|no longer need|no longer have to`,
    change: `now|again|after all|actually|anymore|from now on|no longer need|no longer have to|i was wrong|switch
      |switched|use * instead of`,
    exception: 'except|exception|though|only',
    place: 'in|for|under|inside',
    acknowledgement: `^understood|^noted|^got it|^will do|^acknowledged|^i will remember|^i'll remember|>i won't
      |>i will not|i'll keep * in mind|i'll * * from now on|i'll * * * from now on`,
    limit: "^keep|>please keep|^leave|^only|every|everything|each|can't|cannot|shouldn't|should not",
    assent: '^ok|^okay|^sure|^alright',
    paste: `log|logs|output|error|errors|trace|doc|docs|document|guide|readme|article|page|email|comment|comments
      |review|feedback|issue|ticket|says|wrote|paste|pasted|got|this|policy|text|notes`,
    reading: 'summarize this|summarise this|translate this|shorten this|proofread|this readme|this email|this article',
    brief: '^task|^goal|^context|^background|^requirements|^constraints|^rules|^instructions',
    thanks: 'thanks|thank you|thx|cheers',
    welcome: `^you're welcome|^you are welcome|^thank you|^thanks$|^glad|^happy to help|^any time|^anytime|^my pleasure|^great to hear
      |^good night|^see you`,
    resumption: 'continue$|go on$|carry on$|keep going$|proceed$',
    choice: `decided|decision :|chose|go with|going with|went with|settled on|stick to|stick with|opted|ruled out
      |we will use|we'll use|let's use|let's go for|let's keep|let's call|change in plan|change of plan`,
    reason: `root cause is|root cause was|root cause :|caused by|the cause is|the issue was|the problem was
      |in favor of|in favour of|did not help|didn't help|did not work|didn't work|^rather than|^instead of
      |rejected because|recommendation|i recommend|i'd recommend|my pick`,
    open: `not yet|remaining|next step|next steps|todo|out of scope|deferred|left to do
      |^follow up|follow ups|as a follow up|in a follow up|for a follow up|follow up$
      |outstanding|unresolved|still needs|still need|still open|still fails|still failing|not pushed|not tested
      |not * yet|hasn't * * yet|haven't * yet|what's left|ready to|you'll need to|you will need to|^re run
      |is running|still running|waiting for|waiting on|pending|blocked|blocker|caveat|did not run|didn't run
      |uncommitted|unstaged|untested`,
    check: `tests pass|test passes|tests passed|tests are passing|all pass|all passing|all green|suite is green
      |suite green|suite passes|lint clean|lint is clean|lint passes|linting pass|build succeeded|build passes|builds clean`,
    excuse: 'pre existing|preexisting|unrelated|false alarm|false positive|already failing',
    failure: `fail|fails|failed|failing|failure|failures|an error|refused|denied|rejected|blocked|could not|couldn't|can't
      |cannot|unable`,
    intent: "^let me|^now let me|^now i'll|^next i'll",
    narration: `>let me|^let's|^now let|^now i|^now *ing|^i'll|^next i'll|^i'm *ing|^i need to|let me know|^happy to
      |^if you want|^if you'd like|want me to|would you like|say the word`,
    offer: "^if you want|^if you'd like|say the word|want me to|would you like|^should i|^shall i",
    courtesy: `^you're right|^you're * right|^good|^great|^excellent|^perfect|^nice|^fair|^got it|^right ,|^sure
      |^this is a great|^that's a good|^that's a great
      |^that's exactly|^exactly|^now i understand|^now i have|^i see|^sorry|^done ,|^done -|^done —`,
    verdict: '^yes|^no|^not quite|^correct',
    reference: '^it|^its|^they|^this|^that|^these|^those|^so|^but|^and|^or|^however|^otherwise|^then|^instead|^which',
    preamble: `^here's|^here is|^here are|summary|^what changed|^what i did|^what i changed|^changes|^key changes
      |^overview|^details|^result|^results`,
    promise: "two|three|four|five|here's|here is|here are|following|including|^if",
  },
  filler: `ok|okay|yes|yeah|yep|no|sure|great|good|nice|cool|perfect|excellent|awesome|fine|thanks|thx|lgtm|approve|hi
    |hello|please|can|could|you|we|let|now|then|and|also|so|just|very|much|an|the|it|its|that|this|these|those|them
    |all|to|for|on|up|of|is|lot|again|job|work|worked|looks|sounds|well|done|help|everything|next|bye|both|what|right
    |re|welcome|go|ahead|do|pls|plz|really|exactly|today|me|nope|wow|love|sense`,
  chores: `commit|push|continue|proceed|resume|carry|try|keep|going|changes|open|create|make|pr|pull|request|ship|apply
    |stage|still|same|not|working`,
  grammar: `don|dont|not|never|always|avoid|must|should|only|use|using|from|forward|any|ever|rule|about|said|may|are
    |was|be|in|with|my|earlier|before|actually|forget|ignore|scratch|mind|longer|anymore|instead|remember|after
    |applies|take|back|need|have|feel|free|nvm|disregard|drop|lift|lifting|ban|requirement|restriction|instruction|cancel|gone|apply|doesn|allowed
    |stop|want|yet|no|pls|btw|though|one`,
  edits: 'touch|change|edit|editing|modify|update|alter',
  work: 'make|write|fix|implement|start|code|coding|files|anything',
  steps: 'commit|push|merge|deploy|build|run|test|open|create|pr|delete|install',
}

export const OTHER_LANGUAGES: Record<string, CueWords> = {
  chinese: {
    cues: {
      plain: '要不要|不要紧|不要緊|不得不|怪不得|别的|別的|别人|別人|可不可以|不可以吗',
      rule: `不要|不准|不许|不許|不得|不可以|禁止|严禁|嚴禁|请勿|請勿|切勿|必须|必須|务必|務必|一定要|只能用|>只用|>别|>別
        |先别|先別|千万|千萬|>记住|>記住|>记得|>記得|都要|都用|>不能|请用|請用|前先|统一用|統一用|你不能|一定先|避免使用|尽量避免|盡量避免`,
      lasting:
        '一律|永远都|永远不|永遠不|永远用|永遠用|始终用|始终使用|始终保持|>以后|>以後|今后|今後|绝不|絕不|从现在|從現在|每次改|每次提交|先问我|先問我',
      once: '这一次|這一次',
      talk: '先解释|先解釋|只解释|只解釋',
      hold: '这次|這次|先不|先别|先別|暂时|暫時',
      pointer: '它',
      fact: '是',
      question: '为什么|為什麼|为啥|是不是',
      exception: '除了|例外',
      welcome: '^不客气|^不客氣|^不用谢|^不用謝',
      thanks: '谢谢|謝謝|感谢|感謝|辛苦',
      failure: '失败|失敗|报错|報錯|无法|無法',
      ruleList: '规则|規則|约束|約束',
      ruleName: '规则|規則|约束|約束|限制',
      replacement: '而不是|而非|， 不要用|， 不用',
      wish: '希望|应该|應該|需要|想要|保持|保留|确保|確保|不用',
      withdrawal: '取消|撤销|撤銷|撤回|作废|作廢|算了|忘了|忘掉|解除',
      permission: '可以|允许|允許|不用再|不必',
      change: '现在|現在|了|其实|其實',
      acknowledgement: '>明白|>了解|>瞭解|>收到|>知道了|>记住了|>記住了',
      limit: '不能|不用|只|都|每次|尽量|盡量',
      assent: '^好',
      paste: '日志|日誌|文档|文件|文章|报错|報錯|错误|錯誤|输出|輸出|资料|資料|评论|評論|这段|這段|翻译|翻譯',
      brief: '^任务|^任務|^目标|^目標|^背景|^要求|^需求',
      resumption: '继续$|繼續$',
      choice: '决定|決定|选择了|選擇了|选用|選用|采用|採用|就用|放弃|放棄',
      reason: '根本原因|根因|原因是|而不是|而非|改用',
      open: '尚未|还没|還沒|还需|還需|待办|待辦|待确认|待確認|下一步|剩下|剩余|未完成',
      check: '全部通过|全部通過|检查通过|檢查通過|测试通过|測試通過|编译成功|編譯成功|^build 成功|全绿|全綠',
      excuse: '无关|無關|误报|誤報|既有',
      courtesy: '^试试看$|^試試看$|^好 ，|^好的|^好问题|^好問題|^太好了|^你说得对|^你說得對|^抱歉|^完美',
      verdict: '^对|^對|^是的|^不是|^不会|^不會|^没有|^沒有',
      narration: '>让我|>讓我|^我来|^我來|^我先|^现在来|^現在來|^接下来我|^接下來我|要我|告诉我|告訴我',
      reference: '^这|^這|^它|^那|^所以|^但|^因此|^不过|^不過',
      preamble: '总结|總結|摘要|如下',
      promise: '如下|以下|两个|兩個|三个|三個',
    },
    filler: `谢谢|謝謝|感谢|感謝|辛苦|好的|可以|没问题|沒問題|不错|不錯|太棒|完美|成功|修好|一下|还是|還是|一样|一樣
      |结果|結果|帮我|幫我|我看|请|請|好|很|对|對|是|嗯|了|吧|的|啊|你|我`,
    chores: '继续|繼續|提交|推送',
    grammar:
      '不要|不再|禁止|必须|必須|以后|以後|绝对|絕對|现在|現在|之前|规则|規則|取消|使用|这张|这个|這個|那条|那條|限制|解除|可以|都用|改用|不用再|不用|先别|先別|暂时|暫時|这次|這次|先',
    edits: '修改|改动|改動',
    work: '代码|代碼|程式碼|任何',
    steps: '提交|推送|合并|合併|部署|测试|測試',
  },
  japanese: {
    cues: {
      plain: 'ないです|することが|することは|常にエラー',
      rule: 'ないで|ないこと|書くこと|すること|てはいけ|てはなら|はダメ|ないようにして|は避けて|るな$|禁止',
      lasting: '必ず|絶対に|常に|今後|これからは',
      talk: '説明だけ',
      hold: '今回|まだ|とりあえず|一旦',
      question: 'なぜ|どうして',
      exception: '以外|例外',
      welcome: '^どういたしまして|^お役に立|^ありがとう',
      thanks: 'ありがとう|助かり|お疲れ',
      failure: '失敗|エラー',
      ruleList: 'ルール|制約',
      ruleName: 'ルール|制約',
      wish: 'ほしい|べき|したい',
      withdrawal: '撤回|取り消|忘れて',
      permission: 'てもいい|ても良い|ても構い|ても大丈夫|でもいい',
      change: 'もう|やはり|やっぱり',
      acknowledgement: '^承知|^了解|^わかりました|^分かりました|^かしこまり',
      paste: 'ログ|エラー|ドキュメント|翻訳|要約',
      choice: '決定|採用|にしました|にしましょう',
      reason: '原因|ではなく',
      open: 'まだ|未対応|残り|次のステップ',
      reference: '^これ|^それ|^しかし|^そのため',
    },
    filler: 'ありがとう|ございます|ございました|お願いします|ください|して|はい|いいね|です',
    chores: 'コミット|続けて',
    grammar: 'しないで|ないで|使って|使わ|やっぱり|絶対に|今後|必ず|もいい|もう|今回|まだ|とりあえず|一旦',
    edits: '変更|修正|編集',
    work: 'コード',
    steps: 'コミット|プッシュ|マージ|テスト|実行',
  },
  korean: {
    cues: {
      rule: '지 마|지 말|면 안 돼|면 안 됩|금지',
      lasting: '항상|반드시|절대|앞으로',
      once: '이번',
      talk: '설명만',
      hold: '아직|일단',
      question: '^왜',
      exception: '제외|예외',
      welcome: '^천만|^도움이',
      thanks: '감사|고마|수고',
      failure: '실패|오류',
      ruleList: '규칙',
      ruleName: '규칙',
      wish: '해야|좋겠',
      withdrawal: '취소|철회|잊어',
      permission: '도 돼|도 됩|도 괜찮',
      change: '이제',
      acknowledgement: '>알겠|>명심',
      paste: '로그|오류|문서|번역|요약',
      choice: '결정|선택했',
      reason: '원인|대신',
      open: '아직|남은|다음 단계',
      reference: '^그래서|^하지만|^이것|^그것',
    },
    filler: '감사합니다|고마워요|고마워|좋아요|해주세요|해줘|주세요',
    chores: '커밋|계속',
    grammar: '마세요|하지|절대|항상|앞으로|이제|해도|써도|쓰지|돼요|됩니다|아직|일단',
    edits: '수정|변경',
    work: '코드',
    steps: '커밋|푸시|머지|테스트',
  },
  russian: {
    cues: {
      plain: 'всегда *ет|всегда *ся|никогда не *ет|никогда не *ит|никогда не *ся',
      rule: 'нельзя|запрещено|обязательно|>не *й|>не *йте|>не *ите|>не *ши|>не надо|>избегай|>избегайте|и не *й|используй только',
      lasting: 'никогда|всегда|впредь|отныне|ни в коем случае',
      once: 'в этот раз|на этот раз',
      talk: 'просто объясни|только объясни',
      hold: 'пока|сейчас',
      question: '^почему|^зачем',
      universal: '^все|^каждый|^любой',
      duty: 'должен|должна|должно|должны',
      exception: 'кроме|исключение',
      welcome: '^пожалуйста$|^рад помочь|^обращайтесь|^до встречи',
      thanks: 'спасибо',
      failure: 'ошибка|ошибкой|не удалось|падает',
      ruleList: 'правило|правила',
      ruleName: 'правило|правила|запрет',
      replacement: 'вместо',
      wish: 'нужно|надо|должен|должна|должно|хочу',
      withdrawal: 'забудь|забудьте|отменяю|отменяется|больше не нужно',
      permission: 'можно|можешь|можете',
      change: 'теперь',
      acknowledgement: '^понял|^понятно|^принято|^запомнил',
      paste: 'лог|ошибка|ошибку|документ|текст',
      choice: 'решил|решили|выбрал|выбрали',
      reason: 'причина|вместо',
      open: 'ещё не|еще не|осталось|следующий шаг',
      narration: '^сейчас я|^давайте',
      reference: '^это|^он|^она|^но|^поэтому',
    },
    filler: 'спасибо|большое|отлично|хорошо|да|ок|давай|пожалуйста',
    chores: 'продолжай|закоммить|коммит',
    grammar: 'не|никогда|всегда|нельзя|теперь|можно|правило|пока|сейчас|запрет|про|на|используй',
    edits: 'трогай|трогать|меняй|менять|изменяй|изменять',
    work: 'ничего|код',
    steps: 'коммить|пушь|тесты',
  },
}

/** Choices that rule each other out, so that a rule for one replaces the same rule for another. */
export const RIVALS = `tabs spaces|single double|npm pnpm yarn bun
  |english chinese japanese korean russian spanish portuguese french german`

/** Spanish, Portuguese, French and German have just the words that are safe to look for in any Latin text. */
export const OTHER_LATIN: CueWords = {
  cues: {
    lasting: `>nunca|>jamás|>siempre|>sempre|niemals|ne * jamais|n'utilise jamais|utilise toujours|verwende immer
      |usa siempre|a partir de ahora|a partir de agora|désormais|ab jetzt`,
    acknowledgement:
      "^entendido|^de acuerdo|^combinado|^compris|^entendu|^d'accord|^bien noté|^verstanden|^alles klar|^in ordnung",
    paste: 'documento|texto|texte|dokument',
    welcome: "^de nada|^de rien|^avec plaisir|^je t'en prie|^gern geschehen|^gerne$",
    thanks: 'gracias|obrigado|obrigada|merci|danke|vielen dank',
  },
  filler: '',
  chores: '',
  grammar: '',
  edits: '',
  work: '',
  steps: '',
}
