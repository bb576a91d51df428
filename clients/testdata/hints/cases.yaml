# Every client words each cue through a translator that knows only these texts, and gives nothing for any other.
- name: with no translation it is the English
  cue: &bow
    hint: "To spare Ogre: bow low (1 of 3), once per round. You start over after jeer, spit at or yawn."
    hint_parts:
      - {key: hint.goal, values: [Ogre], text: "To spare {0}:", words: [Ogre], joins: [], frame: "{0}{1}"}
      - {key: hint.count, values: [bow, "1", "3"], text: "{0} ({1} of {2})", words: [bow low, "", ""], joins: [], frame: "{0} {1}"}
      - {key: hint.once_per, values: [end_turn], text: ", once per {0}", words: [round], joins: [], frame: "{0}{1}."}
      - key: hint.resets
        values: [jeer, spit_at, yawn]
        text: You start over after {0}.
        words: [jeer, spit at, yawn]
        joins: ["{0}, {1}", "{0} or {1}"]
        frame: "{0} {1}"
  want: "To spare Ogre: bow low (1 of 3), once per round. You start over after jeer, spit at or yawn."

- name: a language may have another order, its own punctuation and no spaces
  cue: *bow
  texts:
    "To spare {0}:": "{0}を見逃すには："
    "{0} ({1} of {2})": "{0}（{2}回中{1}回）"
    ", once per {0}": "、{0}に一度"
    You start over after {0}.: "{0}でやり直し。"
    "{0} {1}": "{0}{1}"
    "{0}{1}.": "{0}{1}。"
    "{0}, {1}": "{0}、{1}"
    "{0} or {1}": "{0}または{1}"
    Ogre: 鬼
    bow low: お辞儀
    round: ターン
    jeer: 野次
    spit at: 唾
    yawn: あくび
  want: 鬼を見逃すには：お辞儀（3回中1回）、ターンに一度。野次、唾またはあくびでやり直し。

- name: a list may follow another value, and a player's name is not translated
  cue: &voters
    hint: Ogre can be spared now, by Ogre and bo.
    hint_parts:
      - {key: hint.voters, values: [Ogre, Ogre, bo], text: "{0} can be spared now, by {1}.", words: [Ogre, "", ""], joins: ["{0} and {1}"], frame: "{0}{1}"}
  texts: {"{0} can be spared now, by {1}.": "{1} peuvent épargner {0}.", "{0} and {1}": "{0} et {1}", Ogre: l'ogre, bo: never}
  want: Ogre et bo peuvent épargner l'ogre.

- name: a translator's slips are shown as they are
  cue: *voters
  texts: {"{0} can be spared now, by {1}.": "{2} {} {x} {0 {{0}} {0}{"}
  want: "{2} {} {x} {0 {Ogre} Ogre{"

- name: braces, dollars and percents in names stay text
  cue:
    hint: "{1} can be spared now, by $& {0} and %s{1}. The host decides."
    hint_parts:
      - {key: hint.voters, values: ["{1}", "$& {0}", "%s{1}"], text: "{0} can be spared now, by {1}.", words: ["{1}", "", ""], joins: ["{0} and {1}"], frame: "{0}{1}"}
      - {key: hint.host, values: [], text: The host decides., words: [], joins: [], frame: "{0} {1}"}
  want: "{1} can be spared now, by $& {0} and %s{1}. The host decides."

- name: a cue from an earlier release gives its hint
  cue: {hint: The fight is over., hint_parts: [{key: hint.over, values: []}]}
  texts: {The fight is over.: never}
  want: The fight is over.

- name: no parts give no hint
  cue: {hint: "", hint_parts: []}
  want: ""
