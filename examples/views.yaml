# Viewers rate shows: a few heavy viewers, a few hits, and ratings that follow the show.
seed: 42
tables:
  users:
    rows: 10000
    fields:
      id: ${index + 1}
  shows:                          # the most watched first; the qualities are made up
    values:
      - {title: Stranger Things, quality: 4.4}
      - {title: Wednesday, quality: 4.0}
      - {title: Squid Game, quality: 4.2}
      - {title: Bridgerton, quality: 3.6}
      - {title: The Queen's Gambit, quality: 4.6}
      - {title: Dark, quality: 4.7}
      - {title: Lupin, quality: 3.8}
      - {title: Black Mirror, quality: 4.3}
      - {title: Ozark, quality: 4.1}
      - {title: Cobra Kai, quality: 3.9}
      - {title: The Night Agent, quality: 3.3}
      - {title: Outer Banks, quality: 3.0}
      - {title: Tiger King, quality: 2.7}
      - {title: Too Hot to Handle, quality: 2.1}
streams:
  netflix_view:
    rate: 200/s
    let:
      user: ${pick(users, zipf(1.1))}
      show: ${pick(shows, zipf(0.8))}
    key: ${user.id}
    value:
      user_id: ${user.id}
      content: ${show.title}
      watched_at: ${format(time, 'yyyy-MM-dd HH:mm:ss')}
      rating: ${clamp(round(normal(show.quality, 0.8)), 1, 5)}
