name: Mysterious Continents
uuid: 5b1c7c0e-3f0a-4d57-9a53-6c1f0e7d2a41
source: After "Paslaptingi žemynai", Lithuanian Olympiad in Informatics 1993
# The statement, data and solutions are under the MIT or Apache-2.0 licence.
license: permission
rights_owner: The Gridwright project
validator_flags: case_sensitive
limits:
  memory: 64
  # Kattis takes the slowest accepted run times this, rounded up to a whole second.
  time_multiplier: 2
