# Compiled from views.md. Your edits are kept unless you pass --force.
# spate-prompt: version=1 prompt=9a4c24a72268f5af template=bb715b891a9b5ad8 model=SmolLM2-360M-Instruct
# Edited afterwards: four made-up sequels were taken out of the shows.
tables:
  users:
    rows: 10000
    fields:
      id: ${index + 1000}
  contents:
    values:
      - name: Stranger Things
      - name: The Walking Dead
      - name: The Witcher
      - name: The Mandalorian
      - name: The Last of Us
streams:
  netflix_view:
    rate: 200/s
    let:
      user: ${pick(users)}
      content_row: ${pick(contents, zipf(1.3))}
    key: ${user.id}
    value:
      user_id: ${user.id}
      content: ${content_row.name}
      watched_at: ${format(time, 'yyyy-MM-dd HH:mm:ss')}  # not shaped by the model: it follows the example
      rating: ${round(clamp(normal(3, 1), 1, 5))}
