# A table file, a table with a topic, Datafaker, faults and a flow: all that has to travel.
seed: 3
tables:
  shops:
    file: shops.csv
    topic: shops
    key: ${name}
streams:
  people:
    rate: 50/s
    key: ${int(1, 500)}
    value:
      id: ${index}
      name: ${faker.name.fullName}
      phone: ${faker.phoneNumber.phoneNumberInternational}
      passport: ${faker.idNumber.valid}
      iban: ${faker.finance.iban}
      city: ${withLocale('de', faker.address.city)}
      shop: ${pick(shops).name}
  visits:
    rate: 2000/s
    key: ${int(1, 500)}
    faults: {drop: 0.01, malformed: 0.001}
    value:
      id: ${index}
      shop: ${pick(shops).name}
flows:
  orders:
    rate: 500/s
    key: ${index % 500}
    steps:
      placed:
        value:
          id: ${index}
          state: placed
        next:
          - to: paid
            after: ${exponential(2s)}
      paid:
        value:
          id: ${index}
          state: paid
