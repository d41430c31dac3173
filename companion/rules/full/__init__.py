"""What `full` tracking adds: pawns, hands, stations and roles."""
