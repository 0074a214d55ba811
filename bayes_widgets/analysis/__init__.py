"""What the integrals are for: risks, identities, curves, bounds, learning and audits."""
