"""One simulated fight: the loop, positions and tactics. Tactics only choose; every rule is the rules core's.

Whatever is compared during a fight is a whole number, so that a seed plays the same fight on any machine.
"""
