# A fleet of 500 IoT sensors whose readings wander and drift, with some that arrive late.
seed: 3
flows:
  sensor:
    count: 500
    stagger: 20ms
    topic: sensor_readings
    key: ${sensor_id}
    faults:
      late: {share: 0.01, by: 30s}
    let:
      sensor_id: sensor-${index + 1}
      site: ${oneOf('north', 'south', 'east', 'west')}
      usual: ${normal(21, 2)}
      drift: ${normal(0, 0.0005)} # degrees that its calibration slips with each reading
      temperature: ${usual}
      humidity: ${uniform(35, 60)}
      battery: ${uniform(40, 100)}
    steps:
      read:
        set:                      # random walks that are pulled back toward a usual value
          temperature: ${temperature + 0.05 * (usual - temperature) + normal(0, 0.15)}
          humidity: ${clamp(humidity + 0.02 * (48 - humidity) + normal(0, 0.5), 0, 100)}
          battery: ${if(battery < 5, 100, battery - 0.002)}
        value:
          sensor_id: ${sensor_id}
          site: ${site}
          temperature: ${round(temperature + drift * visit, 2)}
          humidity: ${round(humidity, 1)}
          battery: ${round(battery)}
          at: ${time}
        next:
          - to: read
            after: 10s
