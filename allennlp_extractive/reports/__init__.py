"""Tables and pages made from predictions."""
