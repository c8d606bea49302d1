"""Social networks: following accounts and searches, looking up discussion, and rechecking posts."""
