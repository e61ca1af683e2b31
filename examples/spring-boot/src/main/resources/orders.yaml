seed: 7
streams:
  orders:
    let:
      id: ${uuid()}
    key: ${id}
    value:
      order_id: ${id}
      customer: ${faker.name.fullName}
      channel: ${weighted('web', 6, 'app', 3, 'store', 1)}
      items: ${int(1, 5)}
