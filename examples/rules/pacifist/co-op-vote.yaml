# A co-op vote. One machine owns the snapshot, and names the `actor` of every vote.
name: co-op-vote
version: "1"
description: Kern for a party. Over half of the players must agree, and they have 10 seconds.
extends: kern@1
pacifist:
  choice: {agreement: majority, window: 10}
  after_complete: neutral # one player's stray blow does not overrule the rest
tests:
  - name: two of three spare Kern, and the second is the claimant
    request:
      start: {players: [ada, bo, cy]}
      events:
        - {at: 0.42, type: action, name: sheathe}
        - {at: 4, type: spare, actor: cy}
        - {at: 5, type: fight, actor: ada}
        - {at: 5.5, type: damage, actor: ada, amount: 10}
        - {at: 6, type: spare, actor: bo}
    expect: {state: {result: spared, claimant: bo}}
  - name: a tie is a refusal
    request:
      start: {players: [ada, bo]}
      events:
        - {at: 0.42, type: action, name: sheathe}
        - {at: 4, type: spare, actor: ada}
        - {at: 5, type: fight, actor: bo}
    expect: {state: {status: failed, disqualifier: refused, result: ""}}
  - name: a player who drops out is not waited for
    request:
      start: {players: [ada, bo]}
      events:
        - {at: 0.42, type: action, name: sheathe}
        - {at: 4, type: spare, actor: ada}
        - {at: 5, type: leave, actor: bo}
    expect: {state: {result: spared, claimant: ada}}
