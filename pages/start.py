from chalkfit.topics.start import TOPIC
from chalkfit.ui.model_page import show_start

show_start(TOPIC)
