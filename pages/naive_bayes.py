from chalkfit.topics.naive_bayes import TOPIC
from chalkfit.ui.model_page import show

show(TOPIC)
