"""What a seat can work out from its view: the Agent, and the hiding place."""
