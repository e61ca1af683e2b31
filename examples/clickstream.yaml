# Sessions on a web shop: a funnel from landing to purchase, busiest in the evening.
seed: 11
tables:
  visitors:
    rows: 50000
    fields:
      id: ${index + 1}
      device: ${weighted('mobile', 60, 'desktop', 33, 'tablet', 7)}
      country: ${weighted('US', 45, 'GB', 15, 'DE', 15, 'FR', 10, 'JP', 10, 'BR', 5)}
flows:
  session:
    rate: 10/s                    # new sessions, on average over a day
    shape:
      daily: [3, 2, 1, 1, 1, 2, 3, 5, 6, 7, 7, 8, 9, 8, 8, 8, 9, 10, 12, 14, 14, 12, 8, 5]
      noise: 0.2
    topic: clicks
    key: ${session_id}
    let:
      session_id: ${uuid()}
      visitor: ${pick(visitors, zipf(0.5))}
      referrer: ${weighted('search', 45, 'direct', 30, 'social', 15, 'email', 10)}
      action: landing
      page: /
    steps:
      landing:
        value: &click             # every step sends this, after setting action and page
          session_id: ${session_id}
          user_id: ${visitor.id}
          step: ${visit}
          action: ${action}
          page: ${page}
          device: ${visitor.device}
          country: ${visitor.country}
          referrer: ${referrer}
          at: ${time}
        next:
          - {to: product, weight: 60, after: "${lognormal(8s, 0.7)}"}
          - {to: end, weight: 40}
      product:
        set:
          action: view
          page: /products/${int(1, 20)}
        value: *click
        next:
          - {to: product, weight: 50, after: "${lognormal(20s, 0.8)}"}
          - {to: cart, weight: 18, after: "${lognormal(15s, 0.6)}"}
          - {to: end, weight: 32}
      cart:
        set: {action: add_to_cart, page: /cart}
        value: *click
        next:
          - {to: product, weight: 25, after: "${lognormal(10s, 0.6)}"}
          - {to: purchase, weight: 35, after: "${lognormal(50s, 0.5)}"}
          - {to: end, weight: 40}
      purchase:
        set: {action: purchase, page: /checkout}
        value: *click
