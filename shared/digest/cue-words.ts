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
  /** Says that work awaits a commit or a push. */
  | 'unsaved'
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
      |we don't have|we don't know|don't care|don't mind|don't worry|don't bother|don't forget|don't like|don't really
      |do not think|do not know|do not see|do not understand|do not have|let's not worry|let's not do|must have *ed
      |must have been|it must be the|that must be|there must be a bug|there must be something|i must|always the
      |always fails|always returns|and always *s|never works|never got|never seen|and never goes|and never got
      |and never *ed|but never *ed|we never got|whenever i|you can not|you can only|if you can|you can see|we can see
      |leave it alone|there should always|no change$|no changes$|no change in|no errors|no errors in|no more errors
      |no idea|no problem|no luck|no wait|no worries|no output|no difference|no it's in|i prefer the|i prefer option
      |should be fine|should work|should pass|should be good`,
    rule: `>don't|>do not|>avoid|>refrain|and don't|and do not|don't touch|don't skip|sure you don't|>let's not
      |you may not|you are not to|you're not supposed|told you not|rather you didn't|we can't use|>you can't use
      |we don't use|^we don't|^we do not|^we use|^we only|>only use|>use only|>only touch|>only change|>only edit
      |>only modify|>use * not|>use * , not|off limits|>hands off|stay away|is read only|as read only|must|mustn't
      |should only|you shouldn't|you should not|>we should not|>we shouldn't|are not allowed|you're not allowed
      |is forbidden|are forbidden|has to stay|have to stay|can't change|hard requirement|i prefer|i value|i * value
      |>prefer|i don't want|i do not want|^important :|>remember to|>remember that|>remember :|keep in mind|>stop *ing
      |^stick to|^stick with|>donot|essential that|^stay on|^no *$|^no * *s$|^no * in|^no *s to|^no * *s in
      |^no * * *s in|>no more|>no new|>reply in|>answer in|>respond in|be in english|>keep the old|>keep the existing
      |>keep * as it is|>keep the * as it is|>keep the * * as it is|>keep * under|stay unchanged|stays unchanged
      |remain unchanged|leave * alone|leave the * alone|leave the * * alone|leave * untouched|leave the * untouched
      |as you go|one exception|^except for`,
    lasting: `>never|>always|and never|and always|we never|we always|sure to always|sure to never|always use|never use
      |never run|never push|never commit|never touch|sure you never|sure you always|should never|should always
      |i never want|i always want|don't ever|do not ever|>only ever|, ever$|from now on|from here on|going forward
      |in future|at all times|for the rest of|under no circumstances|under any circumstances|you to always
      |you to never|can you always|can you never|whatever you do|rule :|rules :|constraints :|^whenever
      |^whenever i say|^whenever i ask|^every time you|^each time you|>ask me before|>ask before|check with me
      |ask me first|tell me first|before every|before each|after every|after each|before committing|before pushing
      |before you commit|sure every|sure each|>keep each|>keep every|^in this repo we|^in this project we
      |^for this project`,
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
      |no longer applies|no longer off limits|changed my mind|on second thought|take that back|take back|i withdraw
      |is lifted`,
    ruleName: 'rule|ban|freeze|restriction|requirement|instruction',
    ending: "scratch|drop|lift|lifting|cancel|ignore|is gone|is over|no longer|doesn't apply|does not apply",
    permission: `you can|you may|we can|fine to|ok to|okay to|free to|is fine|are fine|is ok|are ok|is okay|are okay
      |allowed|actually use|actually , use|go ahead and|don't need to|don't have to|no need|no longer need
      |no longer have to`,
    change: `now|again|after all|actually|anymore|from now on|no longer|i was wrong|switch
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
    welcome: `^you're welcome|^you are welcome|^thank you|^thanks$|^glad|^happy to help|^any time|^anytime
      |^my pleasure|^great to hear|^good night|^see you`,
    resumption: 'continue$|go on$|carry on$|keep going$|proceed$',
    choice: `decided|decision :|chose|go with|going with|went with|settled on|stick to|stick with|opted|ruled out
      |we will use|we'll use|let's use|let's go for|let's keep|let's call|change in plan|change of plan`,
    reason: `root cause is|root cause was|root cause :|caused by|the cause is|the issue was|the problem was
      |in favor of|in favour of|did not help|didn't help|did not work|didn't work|^rather than|^instead of
      |rejected because|recommendation|i recommend|i'd recommend|my pick`,
    open: `not yet|remaining|next step|next steps|todo|out of scope|deferred|left to do|^follow up|follow ups
      |as a follow up|in a follow up|for a follow up|follow up$|outstanding|unresolved|still needs|still need
      |still open|still fails|still failing|not pushed|not tested|not * yet|hasn't * * yet|haven't * yet|what's left
      |ready to|you'll need to|you will need to|^re run|is running|still running|>waiting|is waiting|are waiting
      |i'm waiting|still waiting|now waiting|pending|>blocked|is blocked|i'm blocked|still blocked|blocker|caveat
      |did not run|didn't run|uncommitted|unstaged|untested`,
    unsaved: `not committed|not pushed|not yet committed|haven't committed|didn't commit|did not commit|uncommitted
      |nothing committed|nothing is committed|ready to commit|ready for commit`,
    check: `tests pass|test passes|tests passed|tests are passing|all pass|all passing|all green|suite is green
      |suite green|suite passes|lint clean|lint is clean|lint passes|linting pass|build succeeded|build passes
      |builds clean`,
    excuse: 'pre existing|preexisting|unrelated|false alarm|false positive|already failing',
    failure: `fail|fails|failed|failing|failure|failures|an error|refused|denied|rejected|blocked|could not|couldn't
      |can't|cannot|unable`,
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
    |applies|take|back|need|have|feel|free|nvm|disregard|drop|lift|lifting|withdraw|over|ban|freeze|requirement
    |restriction|instruction|cancel|gone|apply|doesn|allowed|second|thought|stop|want|yet|no|pls|btw|though|but|one`,
  edits: 'touch|change|edit|editing|modify|update|alter',
  work: 'make|write|fix|implement|start|code|coding|files|anything',
  steps: 'commit|push|merge|deploy|build|run|test|open|create|pr|delete|install',
}

/** Choices that rule each other out, so that a rule for one replaces the same rule for another. */
export const RIVALS = `tabs spaces|single double|npm pnpm yarn bun
  |english chinese japanese korean russian spanish portuguese french german`
