"""ROUGE as the ROUGE-1.5.5 Perl script computes it, and two other dialects, on one core."""
