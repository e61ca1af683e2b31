# For the window and the deduplication: times to the millisecond, and some events twice.
seed: 42
streams:
  plays:
    rate: 10000/s
    faults: {duplicate: 0.02}
    key: ${index}
    value:
      id: ${index}
      show: ${weighted('Dark', 5, 'Lupin', 3, 'Ozark', 2)}
      at: ${time}
