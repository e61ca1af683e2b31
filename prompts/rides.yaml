# Compiled from rides.md. Your edits are kept unless you pass --force.
# spate-prompt: version=1 prompt=8a505f8b20c5972a template=09280370ad6dc16b model=SmolLM2-135M-Instruct
# Edited afterwards: New York was taken out of the cities.
tables:
  drivers:
    rows: 1000
    fields:
      id: ${index + 100}
      city: ${weighted('Lisbon', 100, 'London', 57, 'Paris', 42, 'Berlin', 33, 'Rome', 28)}
      usual_distance_km: ${clamp(lognormal(5, 0.6), 1, 40)}
      usual_fare: ${clamp(lognormal(15, 0.6), 4, 120)}
streams:
  rides:
    let:
      driver: ${pick(drivers)}
    key: ${driver.id}
    value:
      ride_id: ${uuid()}  # not shaped by the model: each event has its own
      driver_id: ${driver.id}
      city: ${driver.city}
      distance_km: ${round(clamp(lognormal(driver.usual_distance_km, 0.43), 1, 40), 1)}
      fare: ${round(clamp(lognormal(driver.usual_fare, 0.43), 4, 120), 2)}
      ended_at: ${time}  # not shaped by the model: it follows the example
