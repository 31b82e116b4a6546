from chalkfit.topics.naive_bayes import TOPIC
from chalkfit.ui.results.page import show

show(TOPIC)
