//! Property testing with shrinking that keeps every value valid.
