# Two offers that overlap: from 1 to 2 s, and from 1.5 to 2.5 s.
name: two-lanterns
pacifist:
  foes:
    - name: left
      pacifist: &lantern
        boss: {name: The lantern, health: 10}
        condition: {restraint: {seconds: 1}}
        choice: {delay: 0, window: 1, on_expiry: close}
        outcomes: {spared: {}, defeated: {}}
    - name: right
      pacifist: {<<: *lantern, condition: {restraint: {seconds: 1.5}}}
