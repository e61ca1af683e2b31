# Auctions: people sign up, list items, and outbid each other until the hammer falls.
seed: 13
streams:
  people:
    rate: 5/s
    key: ${person_id}
    value:
      person_id: ${index + 1}
      name: ${faker.name.fullName}
      email: ${faker.internet.safeEmailAddress(name)}
      state: ${weighted('CA', 12, 'TX', 9, 'FL', 7, 'NY', 6, 'WA', 3, 'OR', 2)}
      joined_at: ${time}
flows:
  auction:
    rate: 10/s
    key: ${auction_id}
    let:
      auction_id: ${index + 1}
      seller: ${pick(people)}
      closes: ${time + uniform(1m, 5m)}
      price: ${round(lognormal(20, 0.9) + 1, 2)}
      leader: null
    steps:
      opened:
        topic: auctions
        let: &waiting
          wait: ${exponential(25s)}
        value:
          auction_id: ${auction_id}
          seller_id: ${seller.person_id}
          item: ${faker.commerce.productName}
          category: ${weighted('collectibles', 4, 'electronics', 3, 'fashion', 2, 'art', 1)}
          starting_price: ${price}
          opened_at: ${time}
          closes_at: ${closes}
        next: &until_closing
          - {to: bid, when: "${time + wait < closes}", after: "${wait}"}
          - {to: closed, when: "${time + wait >= closes}", after: "${closes - time}"}
      bid:
        topic: bids
        let: *waiting
        set:
          price: ${round(price * uniform(1.02, 1.15), 2)}
          leader: ${pick(people, last(10m)).person_id}
        value:
          auction_id: ${auction_id}
          bidder_id: ${leader}
          price: ${price}
          bid_at: ${time}
        next: *until_closing
      closed:
        topic: auction_results
        value:
          auction_id: ${auction_id}
          winner_id: ${leader}
          price: ${if(leader == null, null, price)}
          bids: ${visit - 1}
          closed_at: ${time}
