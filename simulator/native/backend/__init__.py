"""The numba extensions behind `simulator.native`, imported only when something is compiled."""
