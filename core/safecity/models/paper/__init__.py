"""The neural networks of Karlekar and Bansal (2018): CNN, LSTM, CNN-RNN, and one that also reads characters."""
