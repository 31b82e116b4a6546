"""Each page's settings, as one frozen, validated value, and the codec that stores them."""
