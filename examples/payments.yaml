# Card payments, with rare fraud: a burst of rising charges on one card, far from home.
seed: 17
tables:
  cards:
    rows: 20000
    fields:
      id: card-${unique(100000, 999999)}
      country: ${weighted('US', 55, 'GB', 15, 'DE', 15, 'CA', 10, 'AU', 5)}
  categories:
    values:
      - {name: groceries, share: 30, typical: 38, online: 0.1}
      - {name: restaurants, share: 24, typical: 22, online: 0.2}
      - {name: fuel, share: 14, typical: 45, online: 0}
      - {name: clothing, share: 12, typical: 60, online: 0.5}
      - {name: subscriptions, share: 10, typical: 11, online: 1}
      - {name: electronics, share: 6, typical: 180, online: 0.7}
      - {name: travel, share: 4, typical: 320, online: 0.9}
streams:
  card_payments:
    rate: 200/s
    let:
      card: ${pick(cards, zipf(0.4))}
      kind: ${pick(categories, share)}
    key: ${card.id}
    value:
      payment_id: ${uuid()}
      card_id: ${card.id}
      category: ${kind.name}
      amount: ${round(lognormal(kind.typical, 0.6), 2)}
      country: ${if(chance(0.97), card.country, oneOf('FR', 'ES', 'IT', 'MX', 'JP'))}
      online: ${chance(kind.online)}
      fraud: false                # the truth, to score a detector against
      at: ${time}
flows:
  fraud:
    rate: 1/20s
    topic: card_payments
    key: ${card.id}
    let:
      card: ${pick(cards)}
      abroad: ${oneOf('FR', 'ES', 'IT', 'MX', 'JP')}
      charges: ${int(5, 12)}
    steps:
      charge:
        value:
          payment_id: ${uuid()}
          card_id: ${card.id}
          category: ${if(visit == 0, 'subscriptions', oneOf('electronics', 'travel'))}
          amount: ${round(if(visit == 0, uniform(1, 3), lognormal(90 * visit, 0.3)), 2)}
          country: ${abroad}
          online: true
          fraud: true
          at: ${time}
        next:
          - to: charge
            when: ${visit + 1 < charges}
            after: ${uniform(1s, 6s)}
