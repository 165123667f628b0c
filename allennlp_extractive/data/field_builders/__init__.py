"""The fields that some systems need beyond tokens and sentence labels."""
