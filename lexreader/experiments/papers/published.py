"""The figures that the two papers report."""

CONTEXTS = {
    "Czech_Republic-CZ-1": "CZ",
    "France-FR-1": "FR",
    "Germany-DE-1": "DE",
    "Italy-IT-1": "IT",
    "Poland-PL-1": "PL",
    "United_States-EN-1": "US I",
    "United_States-EN-2": "US II",
}
RANDOM, IN_CONTEXT, BEST_H1, H2, H3 = "Random", "In-context", "Best H1", "H2, Pooled", "H3, Pooled+"

# Savelka, Westermann et al. 2021, in the order of CONTEXTS.
MICRO_F1 = {
    RANDOM: (0.49, 0.33, 0.56, 0.50, 0.55, 0.58, 0.51),
    IN_CONTEXT: (0.91, 0.86, 0.88, 0.95, 0.93, 0.91, 0.94),
    BEST_H1: (0.83, 0.64, 0.85, 0.83, 0.83, 0.87, 0.89),
    H2: (0.87, 0.66, 0.90, 0.85, 0.88, 0.81, 0.92),
    H3: (0.94, 0.82, 0.96, 0.94, 0.94, 0.92, 0.96),
}
OUTCOME_F1 = {
    RANDOM: (0.04, 0.25, 0.03, 0.04, 0.00, 0.02, 0.02),
    IN_CONTEXT: (0.64, 0.98, 0.66, 0.94, 0.88, 0.73, 0.82),
    H2: (0.03, 0.71, 0.01, 0.65, 0.01, 0.73, 0.65),
    H3: (0.70, 0.96, 0.64, 0.90, 0.65, 0.84, 0.80),
}
AGREEMENT = {"L1 Background": 0.821, "L1 Analysis": 0.926, "L2 Outcome": 0.773}

# Harašta, Šavelka, Kasl and Míšek 2019, in the order of SEVEN_PARTS.
PART_SHARES = (0.024, 0.145, 0.188, 0.584, 0.023, 0.034, 0.001)
CRF_F1 = (0.959, 0.737, 0.734, 0.915, 0.803, 0.523, 0.250)
AVERAGE_DISTRIBUTION_F1 = (0.703, 0.518, 0.433, 0.840, 0.129, 0.170, None)
ZERO_RULE_F1 = (None, None, None, 0.737, None, None, None)
