"""Network layers that architectures share. `B` counts sentences, `T` tokens, `d` features."""
