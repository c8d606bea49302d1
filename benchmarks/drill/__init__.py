"""The fault drill, and the cluster's speed beside the embedded runner's."""
