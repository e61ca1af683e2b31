# Change data capture: each row's insert, updates with before and after, delete and tombstone.
seed: 5
flows:
  account:
    rate: 20/s
    topic: accounts_cdc
    key:
      id: ${id}
    let:
      id: ${index + 1}
      name: ${faker.name.fullName}
      email: ${faker.internet.safeEmailAddress(name)}
      plan: ${weighted('free', 70, 'pro', 25, 'team', 5)}
      balance: ${round(lognormal(50, 1), 2)}
    steps:
      insert:
        value:
          op: c
          before: null
          after: &row
            id: ${id}
            name: ${name}
            email: ${email}
            plan: ${plan}
            balance: ${balance}
          ts_ms: ${epochMillis(time)}
        next: &later
          - {to: update, weight: 65, after: "${exponential(30s)}"}
          - {to: delete, weight: 10, after: "${exponential(1m)}"}
          - {to: end, weight: 25}  # the row stays as it is
      update:
        set:
          plan: ${if(chance(0.2), oneOf('free', 'pro', 'team'), plan)}
          balance: ${balance + round(uniform(1, 40), 2)}
        value:
          op: u
          before: ${prev.after}
          after: *row
          ts_ms: ${epochMillis(time)}
        next: *later
      delete:
        value:
          op: d
          before: ${prev.after}
          after: null
          ts_ms: ${epochMillis(time)}
        next:
          - to: tombstone
      tombstone:
        value: null
