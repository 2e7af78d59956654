"""The neural networks of Karlekar and Bansal (2018): CNN, LSTM, CNN-RNN, and one that also reads characters."""

from safecity.models.paper.model import load

__all__ = ["load"]
