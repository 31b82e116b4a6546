from chalkfit.topics.start import TOPIC
from chalkfit.ui.results.page import show_start

show_start(TOPIC)
