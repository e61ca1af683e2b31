# For the join of two streams: a like follows its play, and some come too long after to be joined.
seed: 42
streams:
  plays:
    rate: 8000/s
    key: ${index}
    value:
      id: ${index}
      show: ${weighted('Dark', 5, 'Lupin', 3, 'Ozark', 2)}
      at: ${time}
  likes:
    rate: 2000/s
    let:
      play: ${pick(plays, last(1200ms))}
    key: ${index}
    value:
      id: ${play.id}
      at: ${time}
