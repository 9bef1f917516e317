name: Game of Life
uuid: 0d6f4a52-8e7b-4c19-b2d4-91a7c35e6f08
source: After "Jogo da vida", Maratona Mineira 2012
# The statement, data and solutions are under the MIT or Apache-2.0 licence.
license: permission
rights_owner: The Gridwright project
limits:
  memory: 1536
  # Kattis takes the slowest accepted run times this, rounded up to a whole second.
  time_multiplier: 2
