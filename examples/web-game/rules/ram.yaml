# Real time: restraint under attack, and an offer that runs out.
name: ram
description: The beacon on the pass is out, and you carry the last flame up to it. A clockwork ram holds the bridge.
pacifist:
  boss: {name: Bellwether, health: 60}
  start: {action: raise_lantern}
  condition: {restraint: {seconds: 8}}
  actions: {trampled: reset} # the game reports the collision, and this says what it costs
  restart_after: 1.5
  after_complete: neutral
  choice: {window: 3, on_expiry: reset}
  pattern:
    from: tracking
    attacks: # the last is over before the offer opens
      - {name: danger_on_the_left, at: 0.8, until: 2}
      - {name: charge_left, at: 2, until: 2.4}
      - {name: danger_on_the_right, at: 2.8, until: 3.9}
      - {name: charge_right, at: 3.9, until: 4.3}
      - {name: danger_on_the_right, at: 4.7, until: 5.6}
      - {name: charge_right, at: 5.6, until: 6}
      - {name: danger_on_the_left, at: 6.4, until: 7.3}
      - {name: charge_left, at: 7.3, until: 7.7}
  labels: {raise_lantern: raise the lantern, trampled: being trampled, attack: a strike}
  captions:
    unavailable: She paws the planks. Raise your lantern to face her in peace.
    tracking: Step out of her way, and let her spring run down.
    reset: Her key spins, and she is wound tight again.
    choice_offered: She stands still and lowers her head. Spare her now!
    spared: Bellwether steps aside.
    defeated: Her spring snaps.
  outcomes:
    spared: {rewards: [brass_bell], story_flags: [ram_spared], consequence: Bellwether gives you the bell from her neck.}
    defeated: {rewards: [bent_horn], consequence: "Bellwether lies in pieces, and her bell never rings at the tower."}
tests:
  - name: eight quiet seconds earn the bell
    request:
      events: [{type: action, name: raise_lantern}, {at: 8, type: spare}]
    expect: {state: {result: spared, rewards: [brass_bell]}}
  - name: being trampled starts the wait again
    request:
      events: [{type: action, name: raise_lantern}, {at: 2, type: action, name: trampled}]
      now: 8
    expect: {state: {status: tracking, started_at: 3.5}}
  - name: a missed offer can be earned again
    request:
      events: [{type: action, name: raise_lantern}]
      now: 21
    expect: {state: {status: choice-offered, started_at: 12.5}}
