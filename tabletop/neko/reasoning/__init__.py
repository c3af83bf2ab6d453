"""What a seat can work out from its view: homes, hands, and where a move would lead."""
