# A shop: customers and products, then orders with line items, their payments and shipments.
seed: 7
tables:
  customers:
    rows: 1000
    topic: customers
    key: ${customer_id}
    fields:
      customer_id: ${index + 1}
      name: ${faker.name.fullName}
      email: ${faker.internet.safeEmailAddress(name)}
      country: ${weighted('US', 50, 'DE', 15, 'GB', 15, 'IN', 12, 'BR', 8)}
      tier: ${weighted('standard', 80, 'plus', 17, 'vip', 3)}
  products:
    rows: 200
    topic: products
    key: ${sku}
    fields:
      sku: SKU-${unique(10000, 99999)}
      name: ${faker.commerce.productName}
      category: ${weighted('home', 4, 'electronics', 3, 'clothing', 3, 'toys', 1, 'books', 1)}
      price: ${round(lognormal(24, 0.8)) + 0.99}
flows:
  checkout:
    rate: 20/s
    let:                          # once for each order
      order_id: ${uuid()}
      customer: ${pick(customers, zipf(0.6))}
      items:
        repeat: ${weighted(1, 55, 2, 25, 3, 12, 4, 8)}
        let:
          product: ${pick(products, zipf(0.8))}
        of:
          sku: ${product.sku}
          quantity: ${weighted(1, 80, 2, 15, 3, 5)}
          unit_price: ${product.price}
          amount: ${quantity * unit_price}
      total: ${sum(items.amount)}
    key: ${order_id}
    steps:
      placed:
        topic: orders
        value:
          order_id: ${order_id}
          customer_id: ${customer.customer_id}
          items: ${items}
          total: ${total}
          placed_at: ${time}
        next:
          - to: paid
            weight: 92
            after: ${exponential(20s)}
          - to: end               # abandoned
            weight: 8
      paid:
        topic: payments
        value:
          payment_id: ${uuid()}
          order_id: ${order_id}
          amount: ${total}
          method: ${weighted('card', 70, 'wallet', 22, 'transfer', 8)}
          status: ${weighted('approved', 95, 'declined', 5)}
          paid_at: ${time}
        next:
          - to: shipped
            when: ${status == 'approved'}
            after: ${lognormal(3m, 0.5)}
          - to: paid              # another try
            when: ${status == 'declined' && visit < 3}
            after: ${exponential(45s)}
      shipped:
        topic: shipments
        value:
          order_id: ${order_id}
          carrier: ${weighted('UPS', 4, 'DHL', 3, 'FedEx', 3)}
          tracking: ${pattern('[A-Z]{2}\d{9}')}
          country: ${customer.country}
          shipped_at: ${time}
