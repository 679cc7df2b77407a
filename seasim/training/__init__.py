"""Making the shipped networks and tables. Players never import this."""
