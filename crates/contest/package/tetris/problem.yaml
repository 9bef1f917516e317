name: Tetris Extreme
uuid: c83e9b17-52d6-4fa0-8c3b-e04d7a6b19f5
source: After "Tetris Extreme", Maratona Mineira 2014
# The statement, data and solutions are under the MIT or Apache-2.0 licence.
license: permission
rights_owner: The Gridwright project
limits:
  memory: 1536
  # Kattis takes the slowest accepted run times this, rounded up to a whole second.
  time_multiplier: 2
